"""From a source to a Skill: fetching, decoding, file roles, snippets and passages."""
