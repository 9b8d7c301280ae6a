// How the page writes where things come from.

export const baseName = path => path.split(/[\\/]/).at(-1);

// placeName gives the author's own name for something, with its line or its place in an image.
export function placeName({kind, name, file, line, image, x = 0, y = 0, width, height}) {
  const block = [kind, name, file && `(${baseName(file)}:${line})`].filter(Boolean).join(' ');
  return [block, image && `${baseName(image)} at ${x},${y} ${width}×${height}`].filter(Boolean).join(', ');
}
