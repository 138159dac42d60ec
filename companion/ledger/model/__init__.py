"""The ledger's types: events, stored records, and the state of a night."""
