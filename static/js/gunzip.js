// Reads the data files, of which those that hold notes or words are compressed by src/render/gzip.rs.

/**
 * They end in .bin, since for .gz some hosts would have the browser unpack them and some not.
 * @param {Response} response
 */
export function textOf(response) {
  if (!response.url.endsWith(".bin")) return response.text();
  return new Response(response.body?.pipeThrough(new DecompressionStream("gzip"))).text();
}
