import { wordSet } from '../../grounding/words/word-set.js';

export const STREETS =
  wordSet(`street st streets road rd avenue ave av boulevard blvd lane ln drive dr court ct place pl
  square sq terrace way highway hwy parkway pkwy circle crescent row alley trail plaza quay wharf gardens grove mews
  rue chemin allee impasse quai via viale piazza corso calle carrer avenida avda paseo camino rua praca travessa strasse
  str platz weg gasse ul ulica aleja utca ut straat laan plein`);

/** Everyday words among them count only with a capital. These count without one. */
export const PLAINLY_STREETS = wordSet('street road avenue boulevard rue');

/** Where a language writes the street's name and kind as one word. */
export const STREET_ENDING =
  /...(?:strasse|platz|weg|gasse|allee|straat|laan|gracht|gatan|vagen|gata|gade|vej|veien|vegur|katu)$/;

export const DWELLINGS = wordSet('suite apt apartment box psc apo fpo dpo');

/** They occur inside an address, and do not make one. */
export const ADDRESS_FILLERS = wordSet('and s unit flat ste floor fl building bldg room po north south east west new');
