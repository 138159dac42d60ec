"""Opening the app inside a chat app, and sharing a file with it."""

import json

from tests.support import FIXTURES, NAMES
from tests.web.phone.stand_ins import CHAT_APP, MESSENGER_ON_ANDROID

# Posts the form that the manifest describes, as Android does.
SHARE_WITH_THE_APP = """([{ action, method, enctype, params }, shared]) => {
  const form = Object.assign(document.createElement("form"), { action, method, enctype });
  const text = Object.assign(document.createElement("textarea"), { name: params.text });
  const file = Object.assign(document.createElement("input"), { name: params.files[0].name });
  text.value = shared.text ?? "";
  file.type = "file";
  const picked = new DataTransfer();
  if (shared.file) picked.items.add(new File([shared.file], "night.jsonl.txt"));
  file.files = picked.files;
  form.append(text, file);
  document.body.append(form);
  form.submit();
}"""


def test_a_chat_apps_browser_leads_out_and_lets_a_night_out(device, host, laptop):
    device.switch_on(user_agent=MESSENGER_ON_ANDROID).context.add_init_script(CHAT_APP)
    phone = device.open("?fbclid=x#/hand?sample=1")
    phone.see("You are inside Facebook Messenger.")
    phone.inspect("chat-app")
    way_out = phone.page.get_by_role("link", name="Open in Chrome").get_attribute("href")
    whole = f"{host.url.removeprefix('http:')}?fbclid=x#/hand?sample=1"
    assert way_out == f"intent:{whole}#Intent;scheme=http;end"

    phone.page.goto(host.url)
    phone.tap("Copy the link")
    phone.see("Copied.")
    assert not [name for name in host.served if name.startswith("engine/")]

    phone.tap("Go on here anyway")
    phone.start_night()
    phone.kong("Ben")
    phone.page.goto(host.url)  # it does not ask again
    phone.see("Nights may be erased inside Facebook Messenger")
    phone.see_no("Works with no internet")
    phone.see_no("Home Screen")
    phone.inspect("chat-app-home")
    phone.tap("Nights may be erased")
    phone.inspect("chat-app-move")
    phone.tap("Your nights and backups")
    phone.tap("Back up everything")
    phone.see("This app's browser cannot save files.")
    backup = phone.until('document.querySelector(".share-text")?.value')
    assert laptop.ask("backup.restore", attachment=backup.encode())["says"] == ["Nights added: 1."]


def test_an_installed_app_receives_what_android_shares(device, host, laptop):
    token = laptop.ask("tables.start", id="night", players=NAMES, rules="handbook")["token"]
    night = laptop.ask("tables.export", token=token, form="night")["text"]
    backup = (FIXTURES / "phone-1" / "backup.json").read_text(encoding="utf-8")
    target = json.loads((host.folder / "manifest.json").read_bytes())["share_target"]
    phone = device.switch_on().install()
    host.close()

    phone.page.evaluate(SHARE_WITH_THE_APP, [target, {"file": night}])
    phone.see("Tap a player to enter something for them.")
    phone.page.evaluate(SHARE_WITH_THE_APP, [target, {"text": backup}])
    phone.see("Nights added: 2.")
