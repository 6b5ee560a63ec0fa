"""SkillSentry audits an AI-agent skill by running it in a sealed box with decoys."""
