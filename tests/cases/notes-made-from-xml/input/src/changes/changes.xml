<document><body>
<release version="1.2" date="2024-03-05"><action type="add">Part 2.</action></release>
<release version="1.1" date="2024-02-05"><action type="add">Part 1.</action></release>
<release version="1.0" date="2024-01-05"><action type="add">Part 0.</action></release>
</body></document>
