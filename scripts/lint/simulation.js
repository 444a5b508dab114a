/** The parts of Math that the language defines to the last bit, and that treat left and right alike. */
const EXACT = new Set(['abs', 'floor', 'ceil', 'trunc', 'sign', 'min', 'max', 'sqrt', 'imul', 'SQRT1_2']);

const exactMath = {
  create(context) {
    const power = (node) => {
      if (node.operator.startsWith('**')) context.report({ node, message: '`**` differs between engines. Multiply.' });
    };
    return {
      BinaryExpression: power,
      AssignmentExpression: power,
      Identifier(node) {
        const { parent } = node;
        if (node.name !== 'Math' || (parent.type === 'MemberExpression' && EXACT.has(parent.property.name))) return;
        context.report({ node, message: `The simulation may use only Math.${[...EXACT].join(', ')}.` });
      },
    };
  },
};

export default { meta: { name: 'simulation' }, rules: { 'exact-math': exactMath } };
