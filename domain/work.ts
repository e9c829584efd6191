/** What PostgreSQL says should be running, by id. Starting any of it twice is harmless. */
export interface Work {
  organizationId: string;
  /** Actions whose hold has something to do. */
  holds: string[];
  deliveries: string[];
}

export function holdWorkflowId(actionId: string): string {
  return `approval/${actionId}`;
}

export function deliveryWorkflowId(deliveryId: string): string {
  return `delivery/${deliveryId}`;
}

export interface HoldRef {
  organizationId: string;
  actionId: string;
}

export interface DeliveryRef {
  organizationId: string;
  deliveryId: string;
}

/** Tells a hold or a delivery to look at its row again. It carries nothing. */
export const WAKE_SIGNAL = 'wake';
