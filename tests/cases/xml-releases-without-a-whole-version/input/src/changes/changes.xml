<document>
  <body>
    <release version="next" date="TBD">
      <action type="add">The lid has a hinge.</action>
    </release>
    <release version="1.1" date="2024-06-07">
      <action type="fix">The spout no longer drips.</action>
    </release>
    <release version="1.0.1." date="2024-05-06">
      <action type="fix">The whistle is quieter.</action>
    </release>
    <release version="1.0" date="2024-04-05">
      <action type="add">It has a handle.</action>
    </release>
    <release version="initial" date="2024-03-04">
      <action type="add">It boils water.</action>
    </release>
  </body>
</document>
