export interface InspectMethods {}
