import { deflateSync, inflateSync } from "node:zlib";

/**
 * A link's fragment, written from the format in docs/embedding.md and not by the app.
 * @param {string} route
 * @param {object} link
 */
export function fragment(route, link) {
  return `#/${route}?link=2.${deflateSync(JSON.stringify(link)).toString("base64url")}`;
}

/**
 * What a link holds.
 * @param {string} url
 */
export function unpack(url) {
  return JSON.parse(inflateSync(Buffer.from(url.split("?link=2.")[1], "base64url")).toString());
}
