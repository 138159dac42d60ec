"""A Hong Kong night, from a new phone to settling up, all in Traditional Chinese."""

import re

from tests.web.hands import look_over, say_who, type_hand

NAMES = ["婆婆", "阿明", "小芬", "志強"]


def look_over_in_chinese(phone, name, may_scroll=False):
    look_over(phone, f"chinese-{name}", may_scroll)
    assert re.findall("[A-Za-z]{3,}", phone.front.inner_text()) == []


def test_a_hong_kong_phone_plays_a_night_in_chinese(phones, laptop):
    phone = phones("zh-Hant", locale="zh-HK", timezone_id="Asia/Hong_Kong")
    phone.open("/").tap("Keep score")
    for number, name in enumerate(NAMES, 1):
        phone.type("Player {number}", name, number=number)
    phone.tap("Next")
    phone.see("3 番起糊")  # the locale chose the game
    look_over_in_chinese(phone, "game")
    phone.tap("Next")
    phone.see("出銃者獨付 HK$16")  # and the money
    look_over_in_chinese(phone, "stakes")
    phone.tap("Start playing")
    phone.tap("婆婆")
    token = re.search(r"#/t/(\w+)", phone.page.url)[1]

    phone.tap("Mahjong!")
    say_who(phone, "阿明", "婆婆")
    phone.tap("4", within="How many faan?")
    look_over_in_chinese(phone, "faan")
    phone.tap("阿明收 HK$32")
    phone.see("你付 HK$32 給阿明")
    look_over_in_chinese(phone, "table")

    # Pure One Suit, self-drawn, with a flower that is not her own: 8 faan, or 64 from each.
    phone.tap("Mahjong!")
    say_who(phone, "小芬", "自摸")
    type_hand(phone, "[一一一筒] 二三四筒 五六七筒 七八筒 九九筒 +六筒 春")
    phone.see("清一色")
    look_over_in_chinese(phone, "hand")
    phone.tap("小芬收 HK$192")
    phone.see("你付 HK$64 給小芬")

    phone.tap("More")
    look_over_in_chinese(phone, "more")
    phone.tap("Settle up")
    phone.tap("End the night")
    phone.see("婆婆付 HK$96 給小芬")
    look_over_in_chinese(phone, "settle-up", may_scroll=True)
    phone.assert_accessible()
    assert laptop.balances(token) == [-9600, -3200, 19200, -6400]
