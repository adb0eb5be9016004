<releases>
<release version="1.1.0"><description><p>Better.</p></description></release>
<release version="1.0.0"><description><p>Good.</p></description></release>
</releases>
