component: spout
kind: Under the Hood
body: Is cast in one piece.
custom:
  PR: 5
  Author: ada
