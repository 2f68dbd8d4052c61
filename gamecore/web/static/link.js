// Imports ES modules that came inside the page, so that a phone makes one request and a file on
// disk works too. gamecore.web.scripts gathers them. This script is the only one that is no module.

/**
 * @param {[path: string, source: string][]} modules each after those that it imports
 * @returns {Promise<any>} the last one
 */
// eslint-disable-next-line no-unused-vars
function link(modules) {
  /** @type {Record<string, string>} */
  const addresses = {};
  let last = "";
  for (const [path, source] of modules) {
    const text = source.replace(/"gamecore\/(.+?)";/g, (_, to) => `"${addresses[to]}";`);
    const named = `${text}\n//# sourceURL=gamecore/${path}`;
    last = addresses[path] = URL.createObjectURL(new Blob([named], { type: "text/javascript" }));
  }
  return import(last);
}
