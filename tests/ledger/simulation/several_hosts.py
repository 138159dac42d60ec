"""Plays a group's season on three hosts that swap files and backups in any order.

A host may play again from a stale night, two may play on in one night, and entries reach old
nights. Every question is answered truthfully. The plain model is two running sums for each person,
kept as things happen: what they have won, and what they have been handed.
"""

import random
from collections import Counter
from dataclasses import dataclass

from companion.ledger.groups.handoff import by_key
from companion.service.nights.related import RelatedNights
from companion.service.sharing.compact_lines import restored, shortened
from companion.service.tables.registry import TableRegistry
from tests.service.hosts import Host
from tests.service.memory import RefusedError
from tests.service.memory_table import about, correct, handover, kong, plain, void

PEOPLE = "ABCDEF"  # a name's first letter says who it is, through renames
NO_POT = {"enabled": False}
NEVER_TAKEN = {"target": 50, "top_up": "0.05"}  # so every ante comes back in the end
INSTANT = {"kong": 25, "beauty": 25, "news": 50}


@dataclass(eq=False)
class Deed:
    note: str  # by which its entry is found in any copy
    won: Counter
    handed: Counter
    corrected: Counter | None = None  # what it won once it was undone or corrected


def paid_by_each(seated, winner, cents, thrower=None):
    won = Counter()
    for person in seated:
        each = cents * (2 if person == thrower else 1)
        won[person] -= each
        won[winner] += each
    return won


class Season:
    def __init__(self, seed, clock, keeps_one_copy=False):
        self.keeps_one_copy = keeps_one_copy
        self.rng, self.clock = random.Random(seed), clock
        self.preset = self.rng.choice(["handbook", "visayan"])
        self.always_carry = self.rng.random() < 0.5
        self.hosts = [Host() for _ in range(3)]
        self.won, self.handed, self.deeds, self.counts = Counter(), Counter(), {}, Counter()

    def nights_on(self, host):
        related = host.context.part(RelatedNights)
        return [token for token in host.stored if related.copy_kind(token) is None]

    def replayed(self, host, token):
        return host.context.part(TableRegistry).get(token)

    def answering(self, send):
        """Sends a request until nothing is asked. No entry is made twice, so all are taken."""
        answers = []
        while (answer := send(answers))["question"]:
            self.counts["questions"] += 1
            choice = answer["question"]["choices"][0]
            if self.keeps_one_copy and choice["answer"].startswith("copies:"):
                choice = self.rng.choice(answer["question"]["choices"][:-1])
            assert self.keeps_one_copy or choice["label"] != "Leave it out", answer["question"]
            answers.append(choice["answer"])
        return answer

    def post(self, host, token, event, note=""):
        night = self.replayed(host, token)
        seen, hand = night.revision, night.state.hand_number
        if night.state.ended and event["kind"] == "declared":  # it was queued before the end
            seen, hand = 1, 1
        self.counts["posts"] += 1
        request = {"id": f"post-{self.counts['posts']}", "seen": seen, "hand": hand, "note": note}
        self.counts["late"] += bool(night.state.carried_over)
        self.answering(
            lambda answers: host.ask(
                "tables.post", token=token, events=[event], answers=answers, **request
            )
        )

    def seated(self, night):
        return {night.typed_name(person)[0].upper(): person for person in night.state.seated}

    def deed(self, host, token, event, won=(), handed=()):
        deed = Deed(f"deed {len(self.deeds)}", Counter(won), Counter(handed))
        self.post(host, token, event, deed.note)
        self.deeds[deed.note] = deed
        self.won.update(won)
        self.handed.update(handed)

    def instant_money(self, host, token):
        seated = self.seated(self.replayed(host, token))
        who = self.rng.choice(list(seated))
        what = self.rng.choice(list(INSTANT)) if self.preset == "visayan" else "kong"
        self.deed(host, token, kong(seated[who], what), paid_by_each(seated, who, INSTANT[what]))

    def a_win(self, seated):
        who, thrower = self.rng.sample(list(seated), 2)
        return plain(seated[who], seated[thrower]), paid_by_each(seated, who, 100, thrower)

    def win(self, host, token):
        night = self.replayed(host, token)
        if not night.state.ended:
            self.deed(host, token, *self.a_win(self.seated(night)))

    def amend(self, host, token):
        night = self.replayed(host, token)
        entries = [one for one in night.timeline if one.line.note in self.deeds]
        entries = [one for one in entries if self.deeds[one.line.note].corrected is None]
        if not entries:
            return
        entry = self.rng.choice(entries)
        event, won = void(entry.number), Counter()
        if entry.wins:
            right, won = self.a_win(self.seated(night))
            event = correct(entry.number, right)
        try:
            self.post(host, token, event)
        except RefusedError as refusal:
            assert refusal.id == "ledger.pot_is_fixed"
            return
        deed = self.deeds[entry.line.note]
        deed.corrected = won
        self.won.subtract(deed.won)
        self.handed.subtract(deed.handed)
        self.won.update(won)

    def payment(self, host, token):
        seated = self.seated(self.replayed(host, token))
        payer, receiver = self.rng.sample(list(seated), 2)
        cents = self.rng.randint(1, 200)
        event = handover(seated[payer], seated[receiver], cents)
        self.deed(host, token, event, handed={payer: -cents, receiver: cents})

    def rename(self, host, token):
        who, person = self.rng.choice(list(self.seated(self.replayed(host, token)).items()))
        self.post(host, token, about("rename", person, name=f"{who}{self.counts['posts']}"))

    def send_file(self, source, token, target):
        text = source.ask("tables.export", token=token)["text"]
        if self.rng.random() < 0.5:  # as a link, which drops the requests' ids
            text = "\n".join(restored(shortened(text.splitlines())))
        self.counts[
            self.answering(lambda answers: target.open(text, answers=answers))["outcome"]
        ] += 1

    def send_backup(self, source, target):
        for fork in target.restore(source.backup())["forks"]:
            self.answering(
                lambda answers, fork=fork: target.ask("nights.resolve", token=fork, answers=answers)
            )

    def between_weeks(self):
        rng = self.rng
        for _ in range(rng.randint(0, 10)):
            source, target = rng.sample(self.hosts, 2)
            if not (tokens := self.nights_on(source)):
                continue
            chance = rng.random()
            if chance < 0.35:
                self.send_file(source, rng.choice([*tokens, tokens[-1]]), target)
            elif chance < 0.5:
                self.send_backup(source, target)
            else:
                deed = rng.choice([self.instant_money, self.amend, self.payment, self.win])
                deed(source, rng.choice(tokens))

    def next_night(self, host):
        last = self.nights_on(host)[-1]
        last = host.ask("groups.offer", token=last)["next_token"] or last
        offer = host.ask("groups.offer", token=last)
        if offer["went_on"]:
            return None
        names = {name[0].upper(): name for name in [*offer["regulars"], *offer["seats"]] if name}
        players = [names.get(one, one) for one in self.rng.sample(PEOPLE, self.rng.randint(2, 4))]
        carry_tab = self.always_carry or self.rng.random() < 0.5
        keep_pot = self.rng.random() < 0.6
        return host.night(last).again(players=players, carry_tab=carry_tab, keep_pot=keep_pot).token

    def play_night(self, host, token):
        rng = self.rng
        for _ in range(rng.randint(1, 5)):
            deeds = [self.win, self.win, self.instant_money, self.amend, self.payment, self.rename]
            rng.choice(deeds)(host, token)
            if rng.random() < 0.15:
                self.send_file(host, token, rng.choice([it for it in self.hosts if it is not host]))
        if rng.random() < 0.7:
            self.post(host, token, {"kind": "end", "pot": rng.choice(["keep", "return"])})

    def play(self, weeks=5):
        rules = {"preset": self.preset, "markers": self.rng.choice([NO_POT, NEVER_TAKEN])}
        self.play_night(self.hosts[0], self.hosts[0].start(rules, list("ABCD")).token)
        for _ in range(weeks - 1):
            self.between_weeks()
            self.clock.advance(days=self.rng.choice([7, 7, 7, 7, -30, 900]))
            place = self.rng.choice([n for n, host in enumerate(self.hosts) if host.stored])
            host = self.hosts[place] = self.hosts[place].restarted()
            if token := self.next_night(host):
                self.play_night(host, token)
        self.between_weeks()
        return self

    def share_everything(self):
        first, second, third = self.rng.sample(self.hosts, 3)
        for source, target in [(second, first), (third, first), (first, second), (first, third)]:
            if self.rng.random() < 0.5:
                self.send_backup(source, target)
                continue
            tokens = self.nights_on(source)
            for token in self.rng.sample(tokens, len(tokens)):
                self.send_file(source, token, target)

    def follow_the_choices(self, host):
        """Where a person kept only one copy, the truth is the deeds that the nights still have."""
        self.won, self.handed = Counter(), Counter()
        for token in self.nights_on(host):
            night = self.replayed(host, token)
            for entry in night.timeline:
                if deed := self.deeds.get(entry.line.note):
                    self.won.update(deed.corrected if entry.corrected_by else deed.won)
                    self.handed.update(deed.handed)

    def check(self, host):
        tokens = self.nights_on(host)
        totals, debts = Counter(), Counter()
        for player in host.ask("groups.season", token=tokens[0])["players"]:
            assert player["key"].upper() not in totals
            totals[player["key"].upper()] = player["balance"]
        for token in tokens:
            night = self.replayed(host, token)
            antes = {} if night.state.carried_over else night.state.antes
            owed = by_key(night, night.state.owed)
            assert not (self.always_carry and night.state.carried_over and owed)
            for sums in (totals, debts):
                sums.update({key.upper(): cents for key, cents in by_key(night, antes).items()})
            debts.update({key.upper(): cents for key, cents in owed.items()})
        for person in PEOPLE:
            assert totals[person] == self.won[person], person
            assert debts[person] == self.won[person] - self.handed[person], person
