// Runs before the page's own script, in syntax that every browser can read. Browsers gained these
// two last of all that the page needs: Safari in 15.4, Chrome and Firefox in 98.
if (!(window.HTMLDialogElement && window.structuredClone)) {
  document.getElementById("too-old").removeAttribute("hidden");
}
