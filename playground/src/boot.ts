// Loads the page's script, and says so if it cannot. Unlike a module, this runs even from a file: URL.
import { byId, setStatus } from "./dom.js";
import { showNotice } from "./notice.js";

import(new URL("main.js", location.href).href).catch((error: unknown) => {
  setStatus(byId("verdict", HTMLElement), "Not available", "bad");
  showNotice(`The playground could not load. Check that a web server is serving it, and reload. ${error}`);
});
