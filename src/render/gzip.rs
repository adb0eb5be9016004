//! Compresses the notes and words that the search and upgrade pages fetch. As text they would be a
//! third of a large site, and hosts limit a site's size before they compress it.

use libdeflater::{CompressionLvl, Compressor};

/// `static/js/gunzip.js` reads the result.
pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    // Level 4 would be a tenth smaller, and take twice as long.
    let mut compressor = Compressor::new(CompressionLvl::new(1).expect("1 is a level"));
    let mut compressed = vec![0; compressor.gzip_compress_bound(bytes.len())];
    let length = compressor.gzip_compress(bytes, &mut compressed).expect("there is room");
    compressed.truncate(length);
    compressed
}
