"""Seasons: standings, records and head-to-heads over many evenings."""
