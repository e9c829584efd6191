export { dailyAnalysis } from './daily-analysis.js';
