"""The back end that needs no daemon and no root."""
