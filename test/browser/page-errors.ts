import type { Page } from "puppeteer-core";

/** Adds the page's uncaught errors to `errors`. Firefox also reports what a policy blocked, which is no error. */
export function collectErrors(page: Page, errors: unknown[]): void {
  page.on("pageerror", (error) => {
    if (!String(error).includes("Content-Security-Policy")) errors.push(error);
  });
}
