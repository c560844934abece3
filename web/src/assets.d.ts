// What the bundler makes of the files that are not code.

/** The address of the file, from the site's folder. */
declare module "*.wasm" {
  const address: string;
  export default address;
}

declare module "*.bas" {
  const text: string;
  export default text;
}

declare module "*.zxt" {
  const text: string;
  export default text;
}
