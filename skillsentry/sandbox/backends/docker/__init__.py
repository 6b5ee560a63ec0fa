"""The back end for machines where bubblewrap cannot run."""
