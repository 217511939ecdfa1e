- id: frontmatter-check
  name: Check the frontmatter of skills, commands and agents
  description: Checks the definitions and manifests among the staged files.
  # Every staged file is passed, since only the tool and its config know which are definitions.
  entry: frontmatter-decoder check --ignore-unmatched
  # No file's name is taken for an option.
  args: [--]
  # The default, `[file]`, leaves out symlinks to files and to folders, which hosts follow.
  types: []
  language: node
  # One run sees all of the files, as the rules across files need.
  require_serial: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0

- id: frontmatter-gate
  name: Gate the authority of skills, commands and agents
  description: Stops a push that gives a definition more authority than it has on the base branch.
  entry: frontmatter-decoder pre-push
  # pre-commit hides the output of a hook that passes, and with it the note on what was not judged.
  verbose: true
  language: node
  pass_filenames: false
  always_run: true
  stages: [pre-push, manual]
  minimum_pre_commit_version: 3.2.0
