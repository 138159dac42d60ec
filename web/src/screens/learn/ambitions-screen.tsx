// Learn's list of ambitions or patterns.
import { AmbitionList, useAmbitions } from "../../features/learn";
import { rules } from "../../state/rules";
import { Screen } from "../../ui";

export function AmbitionsScreen() {
  const asked = useAmbitions();
  return (
    <Screen title={rules.value.words.ambitions}>
      <AmbitionList asked={asked} />
    </Screen>
  );
}
