import { findTemporalBinary } from '../cli/servers/temporal-binary.js';
import { readSettings } from '../settings.js';

console.log(await findTemporalBinary(readSettings()));
