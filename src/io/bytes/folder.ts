import { type Folder, folderOnDisk, isOnDisk } from "./node-files.js";
import { isLocation, type Source } from "./source.js";

/** Where to look for a file that may have been given by its folder. */
export interface Search {
  /** Whether the source may be a file. */
  readonly mayBeFile: boolean;
  /** The source as a folder, if it may be one. */
  readonly folder: Folder | undefined;
}

export async function searchFor(operation: string, source: Source): Promise<Search> {
  if (!hasFolder(source)) return { mayBeFile: true, folder: undefined };
  if (isOnDisk(source)) {
    const folder = await folderOnDisk(operation, source);
    return { mayBeFile: !folder.isItself, folder: folder.isItself ? folder : undefined };
  }
  // A server does not tell, so an address that has neither a last slash nor a known extension may be either.
  const { path, query } = splitAddress(source);
  if (/\.(npy|npz|safetensors|json)$/i.test(path)) return { mayBeFile: true, folder: undefined };
  return { mayBeFile: !path.endsWith("/"), folder: folderOnServer(path.replace(/\/?$/, "/"), query) };
}

/** The folder that a file is in. Bytes, a `Blob` and a `Response` have none. */
export async function folderAround(operation: string, file: Source): Promise<Folder | undefined> {
  if (!hasFolder(file)) return undefined;
  if (isOnDisk(file)) return folderOnDisk(operation, file);
  const { path, query } = splitAddress(file);
  return folderOnServer(path.slice(0, path.lastIndexOf("/") + 1), query);
}

/** Whether a name is a relative path that stays in its folder, on any system. */
export function staysInside(name: string): boolean {
  return !/[\\:\p{Cc}\p{Cs}]/u.test(name) && name.split("/").every((part) => !/^(\.\.[. ]*)?$/.test(part));
}

function hasFolder(source: Source): source is string | URL {
  return isLocation(source) && !/^(blob:|data:|$)/i.test(String(source));
}

// By text, since an address in a browser may be relative.
function splitAddress(address: string | URL): { path: string; query: string } {
  const [path, ...queries] = String(address).split("#")[0].split("?");
  return { path, query: ["", ...queries].join("?") };
}

/** The query is passed on, since it may hold a revision or a token for the whole folder. */
function folderOnServer(path: string, query: string): Folder {
  return {
    file: (name) => path + name.split("/").map(encodeURIComponent).join("/") + query,
    leadsOutside: async () => false,
  };
}
