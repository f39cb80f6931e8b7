- id: foreword
  name: Foreword
  description: Fails on errors in coding agents' guidance that the commit brings or makes worse.
  language: node
  entry: foreword check --no-personal --staged
  # A commit that only deletes files can lose guidance too.
  always_run: true
  pass_filenames: false
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0

- id: foreword-files
  name: Foreword (files)
  description: Fails on all errors in coding agents' guidance that concern the given files, old ones included.
  language: node
  entry: foreword check --no-personal
  types_or: [file, symlink]
  types: []
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0
