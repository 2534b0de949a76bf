- id: firstread-check
  name: firstread check
  description: Finds what the staged change missed or broke. It needs `firstread` on PATH.
  entry: firstread check --staged
  language: system
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
