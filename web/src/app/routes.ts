// Which screen each address names.
import { host } from "@host";
import { Home } from "../home/home";
import type { Routes } from "./host";

const ANYWHERE: Routes = {};

const AWAY_FROM_A_TABLE: Routes = {};

const AT_A_TABLE: Routes = {};

export function screenFor(name: string, atTable: boolean): Routes[string] {
  const routes = atTable
    ? { ...ANYWHERE, ...AT_A_TABLE, ...host.tableRoutes }
    : { ...ANYWHERE, ...AWAY_FROM_A_TABLE, ...host.routes };
  const named = Object.hasOwn(routes, name) ? routes[name] : undefined;
  return named ?? Home;
}
