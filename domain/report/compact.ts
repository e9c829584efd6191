/** An axis's label, such as `$250K`. */
export function compact(value: number, unit: string): string {
  const money = /^[A-Z]{3}$/.test(unit) && { style: 'currency' as const, currency: unit };
  const digits = value.toLocaleString('en-US', { notation: 'compact', maximumSignificantDigits: 3, ...money });
  return unit === 'percent' ? `${digits}%` : digits;
}
