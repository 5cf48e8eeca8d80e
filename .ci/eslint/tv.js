// Rules that refuse what a TV's browser lacks, by MDN's compatibility data.
// The ready-made plugins miss methods such as `replaceChildren`, and `gap` outside a grid.

import { createRequire } from "node:module";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const CHROMIUM = 68;

function isLacking(feature) {
  if (!feature?.__compat) return false;
  const isPlain = ({ prefix, alternative_name, flags }) => !prefix && !alternative_name && !flags;
  const since = ({ version_added }) => parseFloat(String(version_added).replace("≤", ""));
  return ![feature.__compat.support.chrome].flat().some((each) => isPlain(each) && since(each) <= CHROMIUM);
}

const refuser = (context) => (node, what) =>
  context.report({ loc: node.loc, message: `Chromium ${CHROMIUM} lacks ${what}.` });

// A script does not say what type a value has. So a name is refused if none of these had it then.
const ON_A_PAGE = /^(Window|Document|Node|Element|HTML\w*Element|SVG\w*Element|EventTarget|Navigator|URL\w*|Response|WebSocket|MediaQueryList|DOMTokenList|NodeList)$/;
const COMMON = /^(Array|String|Object|Promise|Map|Set|Number|Math|RegExp|Date|JSON)$/;
const owners = [
  ...Object.entries(data.api).filter(([name]) => ON_A_PAGE.test(name)),
  ...Object.entries(data.javascript.builtins).filter(([name]) => COMMON.test(name)),
].map(([, members]) => members);

function isLackingMember(name) {
  const features = owners.filter((members) => Object.hasOwn(members, name)).map((members) => members[name]);
  return features.length > 0 && features.every(isLacking);
}

const globalNamed = (name) => data.javascript.builtins[name] ?? data.api[name] ?? data.api.Window[name];

const scripts = {
  create(context) {
    const refuse = refuser(context);
    return {
      "MemberExpression[computed=false]"({ object, property }) {
        const owner = object.type === "Identifier" && globalNamed(object.name);
        const ofTheOwner = owner && (owner[`${property.name}_static`] ?? owner[property.name]);
        if (ofTheOwner ? isLacking(ofTheOwner) : isLackingMember(property.name)) refuse(property, `.${property.name}`);
      },
      Program(program) {
        const scope = context.sourceCode.getScope(program);
        for (const { identifier } of [...scope.through, ...scope.variables.flatMap((each) => each.references)]) {
          if (isLacking(globalNamed(identifier.name))) refuse(identifier, identifier.name);
        }
      },
    };
  },
};

const { properties, selectors, types, "at-rules": atRules } = data.css;
const UNITS = /^(px|em|rem|ex|ch|vw|vh|vmin|vmax|cm|mm|in|pt|fr|deg|rad|turn|s|ms|dppx)$/;
const TWO_POSITIONS = /gradient\(.*\s[\d.]+[a-z%]*\s+[\d.]+[a-z%]*\s*[,)]/s;
const functionNamed = (name) =>
  [types, types.color, types.gradient, types.image, types["easing-function"], types["basic-shape"]]
    .map((family) => family[name]).find(Boolean);
const lackingIn = (text) => [
  ...(text.match(/[\w-]+(?=\()/g) ?? []).filter((name) => isLacking(functionNamed(name))),
  ...(text.match(/(?<=(?<![#\w])[\d.]+)[a-z]+\b/g) ?? []).filter((unit) => !UNITS.test(unit)),
];
const isGrid = ({ property, value }) => property === "display" && /grid$/.test(value.children[0].name);

const styles = {
  create(context) {
    const refuse = refuser(context);
    const selector = (node) => isLacking(selectors[node.name]) && refuse(node, `:${node.name}`);
    return {
      Declaration(node) {
        const feature = properties[node.property];
        if (isLacking(feature)) refuse(node, node.property);
        if (TWO_POSITIONS.test(context.sourceCode.getText(node))) refuse(node, "a colour stop with two positions");
        // A custom property's value is not parsed.
        const unparsed = node.value.type === "Raw" ? lackingIn(node.value.value) : [];
        for (const what of unparsed) refuse(node, what);
        for (const { type, name } of node.value.children ?? []) {
          if (type === "Identifier" && isLacking(feature?.[name])) refuse(node, `${node.property}: ${name}`);
        }
      },
      Block({ children }) {
        const gap = children.find(({ property }) => /^(grid-)?(row-|column-)?gap$/.test(property));
        if (gap && !children.some(isGrid)) refuse(gap, "gap, except in a rule that has display: grid");
      },
      Function: (node) => isLacking(functionNamed(node.name)) && refuse(node, `${node.name}()`),
      Dimension: (node) => !UNITS.test(node.unit) && refuse(node, `the unit ${node.unit}`),
      PseudoClassSelector: selector,
      PseudoElementSelector: selector,
      "PseudoClassSelector[name='not'] > SelectorList"(node) {
        if (node.children.length > 1 || node.children[0].children.length > 1) refuse(node, "more than one selector in :not()");
      },
      Atrule: (node) => isLacking(atRules[node.name]) && refuse(node, `@${node.name}`),
      Feature: (node) => isLacking(atRules.media[node.name]) && refuse(node, node.name),
      FeatureRange: (node) => refuse(node, "ranges in media queries"),
      "Rule Rule, Rule Atrule": (node) => refuse(node, "nested rules"),
    };
  },
};

export default { rules: { scripts, styles } };
