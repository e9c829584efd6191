import type { IsoDate } from '../../../domain/calendar.js';
import type { Agency, Client, Engagement, Person } from './world/agency.js';

export const DEMO_ORGANIZATION_NAME = 'Larkspur Digital';

const PEOPLE: Person[] = [
  { name: 'Priya Natarajan', weeklyHours: 40, clients: ['TAM'], load: 0.8, part: 'overloaded' },
  { name: 'Tomás Ferreira', weeklyHours: 40, clients: ['TAM', 'HAL'], load: 0.81 },
  { name: 'Ingrid Solheim', weeklyHours: 40, clients: ['HAL'], load: 0.79 },
  { name: 'Kwame Boateng', weeklyHours: 40, clients: ['HAL', 'COR'], load: 0.77 },
  { name: 'Mei Takahara', weeklyHours: 32, clients: ['HAL', 'OST'], load: 0.75 },
  { name: 'Daniel Okonkwo', weeklyHours: 40, clients: ['COR', 'WRE'], load: 0.8, part: 'forgets timesheets' },
  { name: 'Sofia Marchetti', weeklyHours: 40, clients: ['JUN', 'COR'], load: 0.82 },
  { name: 'Elias Brandt', weeklyHours: 40, clients: ['JUN', 'SAL'], load: 0.74 },
  { name: 'Amara Diallo', weeklyHours: 40, clients: ['OST', 'WRE'], load: 0.78 },
  { name: 'Owen Gallagher', weeklyHours: 40, clients: ['SAL', 'JUN'], load: 0.76 },
  { name: 'Lucía Paredes', weeklyHours: 24, clients: ['WRE'], load: 0.73 },
  { name: 'Maren Whitlock', weeklyHours: 40, clients: [], load: 0 },
  { name: 'Jonah Feld', weeklyHours: 40, clients: [], load: 0 },
  { name: 'Ruth Adeyemi', weeklyHours: 32, clients: [], load: 0 },
];

function projects(start: number, days: number, ...titles: string[]): Engagement {
  return { kind: 'projects', titles, start, days };
}

const CLIENTS: Client[] = [
  {
    name: 'Halcyon Ridge Health',
    code: 'HAL',
    hourlyRate: 160,
    engagement: projects(-125, 190, 'Patient Portal', 'Clinic Finder', 'Intake Forms'),
    invoicedOn: -128,
    paysAfterDays: 30,
    part: 'stops paying',
  },
  {
    name: 'Tamarind & Finch',
    code: 'TAM',
    hourlyRate: 150,
    engagement: projects(-115, 140, 'Storefront Rebuild', 'Loyalty Program', 'Gift Registry'),
    invoicedOn: -21,
    paysAfterDays: 27,
    part: 'overruns',
  },
  {
    name: 'Corvane Insurance',
    code: 'COR',
    hourlyRate: 165,
    engagement: projects(-130, 180, 'Claims App', 'Broker Dashboard', 'Quote Engine'),
    invoicedOn: -41,
    paysAfterDays: 52,
  },
  {
    name: 'Juniper Row Hotels',
    code: 'JUN',
    hourlyRate: 150,
    engagement: projects(-60, 160, 'Booking Site', 'Guest App', 'Events Calendar'),
    invoicedOn: -11,
    paysAfterDays: 24,
  },
  {
    name: 'Wrenfield Learning',
    code: 'WRE',
    hourlyRate: 140,
    engagement: projects(-85, 170, 'Course Platform', 'Teacher Tools', 'Accessibility Review'),
    invoicedOn: -16,
    paysAfterDays: 20,
  },
  {
    name: 'Saltmarsh Brewing Co.',
    code: 'SAL',
    hourlyRate: 140,
    engagement: projects(-40, 130, 'Brand Refresh', 'Taproom Ordering', 'Trade Site'),
    invoicedOn: -66,
    paysAfterDays: 75,
  },
  {
    name: 'Ostrander Cycles',
    code: 'OST',
    hourlyRate: 145,
    engagement: { kind: 'retainer', title: 'Growth Retainer' },
    invoicedOn: -2,
    paysAfterDays: 12,
  },
  {
    name: 'Pellam Optics',
    code: 'PEL',
    hourlyRate: 0,
    engagement: { kind: 'hosting', monthlyFee: 2400 },
    invoicedOn: -48,
    paysAfterDays: 58,
  },
];

/** An invented agency whose troubles come to a head on the anchor day. */
export function demoAgency(anchor: IsoDate): Agency {
  const name = DEMO_ORGANIZATION_NAME;
  return { name, domain: 'larkspur.example', anchor, historyDays: 230, people: PEOPLE, clients: CLIENTS };
}
