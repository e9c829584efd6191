const dollars = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' });
const smallDollars = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD', maximumFractionDigits: 4 });

export function formatDollars(amount: number): string {
  if (amount > 0 && amount < 0.0001) return 'under $0.0001';
  return (amount < 1 ? smallDollars : dollars).format(amount);
}
