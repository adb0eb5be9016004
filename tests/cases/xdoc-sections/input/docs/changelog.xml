<document><body>
<section name="Kettle 1.1.0" rtext="in development">
<subsection name="Lid"><changelog><fix>It <code>shuts</code>.</fix></changelog></subsection>
</section>
<section name="Kettle 1.0.0" rtext="2024-01-05"><ul><li>A pot.</li></ul></section>
</body></document>
