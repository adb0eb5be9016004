<document>
  <body>
    <release version="1.2" date="YYYY-MM-DD">
      <action type="add" dev="ada">A spout.</action>
    </release>
    <release version="1.1" date="2024-01-05" description="A small one.">
      <action type="fix" issue="POT-12" due-to="Ada Example">The lid
        shuts.</action>
      <action type="remove" issue="13">The cord.</action>
    </release>
    <release version="1.0" date="2023-01-05">
      <action type="add">A pot.</action>
      <action type="add">A base.</actoin>
    </release>
  </body>
</document>
