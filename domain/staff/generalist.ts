/** The folder that fills any role, from the role's name and skills of the library. */
export const GENERALIST = 'generalist';
