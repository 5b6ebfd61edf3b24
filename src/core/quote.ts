/** A JavaScript string literal, with everything escaped that a terminal or an editor would act on or hide. */
export function quote(text: string): string {
  return JSON.stringify(text).replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (character) =>
    character.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
  );
}

/** Text from a file, as messages show it. */
export function showText(text: string): string {
  return quote(text.length > 100 ? `${text.slice(0, 100)}…` : text);
}

/** The first few of a list of names. */
export function showNames(names: readonly string[]): string {
  const shown = names.slice(0, 12).map(showText).join(", ");
  return names.length > 12 ? `${shown} and ${names.length - 12} more` : shown || "none";
}
