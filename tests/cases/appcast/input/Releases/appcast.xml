<rss xmlns:sparkle="x"><channel>
<item>
<title>Kettle</title>
<sparkle:shortVersionString>1.2</sparkle:shortVersionString>
<pubDate>Fri, 7 Jun 2024 14:00:00 -0300</pubDate>
<description><![CDATA[
<h2>New in Version 1.2</h2>
<ul><li>A lid.<li>A spout.</ul>]]></description>
</item>
<item>
<title>Version 1.1</title>
<enclosure sparkle:version="104"/>
<pubDate>Tue, 7 May 2024 14:00:00 -0300</pubDate>
<description>&lt;ul&gt;&lt;li&gt;A whistle.&lt;/li&gt;&lt;/ul&gt;</description>
</item>
<item>
<title>Version 1.0</title>
<enclosure sparkle:version="90"/>
<pubDate>Sun, 7 Apr 2024 14:00:00 -0300</pubDate>

</item>
</channel></rss>
