"""Scripts that make a desktop browser show faults that are documented for phones."""

import base64
import hashlib
import shutil

MESSENGER_ON_ANDROID = (
    "Mozilla/5.0 (Linux; Android 13; SM-A135F Build/TP1A.220624.014; wv) AppleWebKit/537.36 "
    "(KHTML, like Gecko) Version/4.0 Chrome/131.0.0.0 Mobile Safari/537.36 "
    "[FB_IAB/Orca-Android;FBAV/480.0.0.0.0;]"
)
# What a chat app's browser lacks: Web Share on Android, and service workers on iOS.
CHAT_APP = """
  delete Navigator.prototype.share;
  delete Navigator.prototype.canShare;
  delete Navigator.prototype.serviceWorker;
"""

# An iPad calls itself a Mac. Only its page, and not its workers, can see the touch screen.
IPAD = 'Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });'
IPADS_WORKER = 'Object.defineProperty(navigator, "platform", { value: "MacIntel" });'

# iOS 18.2 and later 18.x. Pyodide's two small modules that use the feature both hold `ref.test`.
CRASH_ON_GARBAGE_COLLECTION = """{
  const crashOn = (source) => {
    const bytes = source.byteLength < 1000 ? [...new Uint8Array(source)] : [];
    if (bytes.some((byte, at) => byte === 0xfb && bytes[at + 1] === 0x14)) close();
    return source;
  };
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = (source) => compile(crashOn(source));
  WebAssembly.Module = new Proxy(Module, {
    construct: (_, [source]) => new Module(crashOn(source)),
  });
}"""

# iOS 16 and 17.
REFUSE_LARGE_SHARED_MEMORY = """{
  const { Memory } = WebAssembly;
  WebAssembly.Memory = new Proxy(Memory, {
    construct(_, [wanted]) {
      if (wanted.shared && wanted.maximum * 65536 > 2 ** 30) throw new RangeError("Out of memory");
      return new Memory(wanted);
    },
  });
}"""

# iOS 16.4 gets SIMD wrong without any error. Here onnxruntime's `f32x4.add` subtracts.
WRONG_SIMD = """() => {
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = (source, imports) => {
    const bytes = new Uint8Array(source);
    for (let at = bytes.indexOf(0xfd); at >= 0; at = bytes.indexOf(0xfd, at + 1)) {
      if (bytes[at + 1] === 0xe4 && bytes[at + 2] === 0x01) bytes[at + 1] = 0xe5;
    }
    return instantiate(bytes, imports);
  };
}"""

# WebKit before 2026, after its network process has crashed.
LOSE_THE_STORE = """() => {
  IDBFactory.prototype.open = IDBDatabase.prototype.transaction = () => {
    throw new DOMException("Connection to Indexed Database server lost.", "UnknownError");
  };
}"""

# WebKit's driver browses in private, where a cache is emptied once nothing holds it open.
# Saving a snapshot makes a new cache, so it is opened again and again.
KEEP_THE_SNAPSHOT = """
  setInterval(() => { self.held = caches.open(`snapshot ${registration.scope}`); }, 500);
"""


def _integrity(data):
    return base64.b64encode(hashlib.sha256(data).digest()).decode()


def with_faults(app, folder, in_page="", in_worker="", in_service_worker=""):
    """Copies a built app, with scripts that run first in its page and in its workers."""
    shutil.copytree(app, folder)
    service_worker = (folder / "offline.js").read_text(encoding="utf-8")
    for pattern, script in (("too-old.js", in_page), ("engine-*.js", in_worker)):
        (file,) = (folder / "static").glob(pattern)
        before = file.read_bytes()
        file.write_bytes(f"{script}\n".encode() + before)
        service_worker = service_worker.replace(_integrity(before), _integrity(file.read_bytes()))
    (folder / "offline.js").write_text(f"{in_service_worker}\n{service_worker}", encoding="utf-8")
    return folder
