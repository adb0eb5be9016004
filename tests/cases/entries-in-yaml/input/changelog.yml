- version: 1.10
  date: 2024-06-07
  description: The *summer* kettle.
  size: 1200
  improvements:
    - text: A `lid` (#12)
      image: lid.png
  bugs:
    - It no longer leaks.
- version: "1.9"
  notes: |
    # Added
    - A spout.
