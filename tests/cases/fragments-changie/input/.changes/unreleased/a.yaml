kind: Fixed
body: The lid fits.
custom:
  Issue: "4"
