"""Opening the app inside a chat app, and sharing a file with it."""

from tests.web.phone.stand_ins import CHAT_APP, MESSENGER_ON_ANDROID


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
