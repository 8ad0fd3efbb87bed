"""Plays by a rulebook: lists, checks and makes moves."""
