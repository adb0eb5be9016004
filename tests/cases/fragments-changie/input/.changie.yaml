changesDir: .changes
unreleasedDir: unreleased
kinds:
- label: Fixed
- label: Under the Hood
