"""The playground. Start with `app`; only `hosts` knows about any framework."""
