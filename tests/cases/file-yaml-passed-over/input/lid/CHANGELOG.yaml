releases:
  - version: "0.3.0"
    changes:
      - A hinge.
  - version: "0.2.0"
    changes:
      - A hinge.
  - version: "0.1.0"
    changes:
      - A hinge.
