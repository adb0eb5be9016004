<body>
  <release version="1.3" date="2025-01-02"/>
  <release version="1.2" date="2025-01-02"/>
  <release version="1.1" date="2025-01-02"/>
</body>
