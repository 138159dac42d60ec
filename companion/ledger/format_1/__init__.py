"""Support for night format 1, whose events name seats and count in whichever hand is open.

Nights in that format are turned into format 2's records as they are read, so the rest of the ledger
knows one model. Requests in the released form use the same events.
"""
