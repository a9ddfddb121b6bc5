# Red lines judge the merged content, so each hook loads whole mods, also when a file was only deleted.
- id: modwright-check
  name: modwright check
  description: Check the repository's mods against the game's red lines.
  entry: modwright check
  args: [.]
  language: python
  pass_filenames: false
  always_run: true
- id: modwright-test
  name: modwright test
  description: Run the scenarios of the repository's mods.
  entry: modwright test
  args: [.]
  language: python
  pass_filenames: false
  always_run: true
