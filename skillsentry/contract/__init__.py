"""What a skill's stated purpose needs: the catalogue, the policy and the contract."""
