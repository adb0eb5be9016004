<rss><channel><item><title>Kettle</title></item></channel></rss>
