/** The width and height of the textures that hold the game's own art, of every theme at once. */
export const atlasSizes = { backdrop: [2048, 2048], sprites: [512, 512] } as const;
