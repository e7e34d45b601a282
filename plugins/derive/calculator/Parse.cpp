// muParser knows the grammar, but neither our names nor our vectors. So it is given a stand-in for each name
// and number, and only the order in which it would evaluate them is used.
#include <charconv>
#include <map>

#include <muParser.h>

#include "calculator/Expression.h"

namespace vizlet::derive {
namespace {

constexpr std::size_t Nowhere = std::string::npos;

bool IsDigit(char c) { return c >= '0' && c <= '9'; }
bool IsLetter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c & 0x80) != 0;
}

/// A word or a sign of the expression.
struct Token {
  Term Meaning;
  std::string Written;
  /// As muParser spells it; empty for what needs a stand-in.
  std::string Sign = {};
};

class Scanner {
public:
  explicit Scanner(const Expression& expression) : expression_(expression), text_(expression.Text) {}

  std::vector<Token> ReadAll() {
    std::vector<Token> tokens;
    while ((at_ = SkipSpace()) < text_.size()) {
      const std::size_t start = at_;
      Token& token = tokens.emplace_back(Read());
      token.Meaning.Position = start;
      token.Written = text_.substr(start, at_ - start);
    }
    return tokens;
  }

private:
  char Peek(std::size_t at) const { return at < text_.size() ? text_[at] : '\0'; }
  std::size_t SkipSpace() const { return text_.find_first_not_of(" \t\r\n", at_); }

  Token Read() {
    const char first = text_[at_];
    if (IsDigit(first) || (first == '.' && IsDigit(Peek(at_ + 1)))) return {ReadNumber(), {}};
    if (first == '"' || first == '\'') return {WithComponent(ReadQuoted()), {}};
    if (!IsLetter(first)) return {{}, {}, ReadSign()};
    const std::string word = ReadWord();
    if (word == "and" || word == "or") return {{}, {}, word == "or" ? "||" : "&&"};
    return {Peek(SkipSpace()) == '(' ? Term{Term::Kind::Call, word} : WithComponent(word), {}};
  }

  Term ReadNumber() {
    Term term{Term::Kind::Number, {}};
    const auto [end, error] = std::from_chars(text_.data() + at_, text_.data() + text_.size(), term.Number);
    if (error != std::errc()) expression_.Refuse(at_, "the number is beyond the range of double precision");
    at_ = static_cast<std::size_t>(end - text_.data());
    return term;
  }

  /// A dot belongs to the word, since it does to many a field's name.
  std::string ReadWord() {
    const std::size_t start = at_;
    while (IsLetter(Peek(at_)) || IsDigit(Peek(at_)) || Peek(at_) == '.') ++at_;
    return text_.substr(start, at_ - start);
  }

  std::string ReadQuoted() {
    const std::size_t start = at_++;
    std::string name;
    for (; Peek(at_) != text_[start]; ++at_) {
      if (Peek(at_) == '\\') ++at_;
      if (at_ >= text_.size()) expression_.Refuse(start, "this quote is not closed");
      name += text_[at_];
    }
    ++at_;
    return name;
  }

  Term WithComponent(const std::string& name) {
    Term term{Term::Kind::Name, name};
    const std::size_t start = at_;
    if (Peek(start) != '.' && Peek(start) != '[') return term;
    ++at_;
    term.Component = ReadWord();
    if (term.Component.empty() || (text_[start] == '[' && Peek(at_++) != ']'))
      expression_.Refuse(start,
                         "a component is written as in U.x or U[0], and a name with other signs in quotes");
    return term;
  }

  std::string ReadSign() {
    for (const std::string pair : {"<=", ">=", "==", "!=", "&&", "||", "**"}) {
      if (text_.compare(at_, 2, pair) != 0) continue;
      at_ += 2;
      return pair == "**" ? "^" : pair;
    }
    const std::string sign(1, text_[at_]);
    if (sign == "=") expression_.Refuse(at_, "write == to compare, and name the result with name=NAME");
    if (sign.find_first_of("+-*/^<>!?:,()&|") == Nowhere)
      expression_.Refuse(at_, "\"" + sign + "\" has no meaning here; a name with such a sign goes in quotes");
    ++at_;
    return sign == "&" || sign == "|" ? sign + sign : sign;
  }

  const Expression& expression_;
  const std::string& text_;
  std::size_t at_ = 0;
};

double Negate(double value) { return -value; }
double Unchanged(double value) { return value; }
double Deny(double value) { return value == 0 ? 1 : 0; }
double StandInFunction(void* /*term*/, const double* /*arguments*/, int /*count*/) { return 0; }

Term Operator(std::string text, std::size_t arguments) {
  return {.Text = std::move(text), .Arguments = arguments};
}

/// `starts` says where each token is in what muParser was given.
[[noreturn]] void Explain(const mu::ParserError& error, const Expression& expression,
                          const std::vector<Token>& tokens, const std::vector<int>& starts) {
  const std::size_t end = expression.Text.size();
  const mu::EErrorCodes code = error.GetCode();
  if (code == mu::ecUNEXPECTED_EOF) expression.Refuse(end, "it ends where a value is needed");
  if (code == mu::ecMISSING_PARENS) expression.Refuse(end, "a \")\" is missing");
  if (code == mu::ecMISSING_ELSE_CLAUSE) expression.Refuse(end, "a \"?\" lacks its \":\"");
  if (code == mu::ecEXPRESSION_TOO_LONG) expression.Refuse(end, "it is too long; work in several steps");
  if (error.GetPos() < 0) expression.Refuse(0, "it cannot be understood");
  const Token& token =
      *(tokens.begin() + (std::ranges::upper_bound(starts, error.GetPos()) - starts.begin() - 1));
  if (code == mu::ecTOO_FEW_PARAMS) expression.Refuse(token.Meaning.Position, "a function needs an argument");
  if (code == mu::ecUNEXPECTED_ARG)
    expression.Refuse(token.Meaning.Position,
                      "these brackets hold several values; write a vector as vec(1,2,3)");
  if (code == mu::ecMISPLACED_COLON) expression.Refuse(token.Meaning.Position, "a \":\" lacks its \"?\"");
  expression.Refuse(token.Meaning.Position,
                    "\"" + token.Written + "\" is out of place" +
                        (code == mu::ecUNEXPECTED_VAR
                             ? "; an operator is missing before it, or a name with spaces needs quotes"
                             : ""));
}

/// A variable's place among `slots` is that of its token.
std::vector<Term> ReadPostfix(const mu::ParserByteCode& code, const std::vector<Token>& tokens,
                              const double* slots) {
  static const std::map<mu::ECmdCode, std::string> signs{
      {mu::cmLE, "<="}, {mu::cmGE, ">="},   {mu::cmNEQ, "!="}, {mu::cmEQ, "=="}, {mu::cmLT, "<"},
      {mu::cmGT, ">"},  {mu::cmADD, "+"},   {mu::cmSUB, "-"},  {mu::cmMUL, "*"}, {mu::cmDIV, "/"},
      {mu::cmPOW, "^"}, {mu::cmLAND, "&&"}, {mu::cmLOR, "||"}};
  std::vector<Term> terms;
  for (const mu::SToken& step : std::span(code.GetBase(), code.GetSize())) {
    if (signs.contains(step.Cmd)) terms.push_back(Operator(signs.at(step.Cmd), 2));
    if (step.Cmd == mu::cmENDIF) terms.push_back(Operator("if", 3));
    if (step.Cmd == mu::cmVAR)
      terms.push_back(tokens.at(static_cast<std::size_t>(step.Val.ptr - slots)).Meaning);
    if (step.Cmd != mu::cmFUNC) continue;
    if (const auto* call = static_cast<const Term*>(step.Fun.cb._pUserData)) {
      terms.emplace_back(*call).Arguments = static_cast<std::size_t>(std::abs(step.Fun.argc));
    } else if (const auto prefix = step.Fun.cb._pRawFun;
               prefix != reinterpret_cast<mu::erased_fun_type>(Unchanged)) {
      terms.push_back(Operator(prefix == reinterpret_cast<mu::erased_fun_type>(Deny) ? "!" : "0-", 1));
    }
  }
  return terms;
}

}  // namespace

std::string Expression::Describe(std::size_t position, const std::string& problem) const {
  const std::string before = Text.substr(0, position);
  const auto characters = std::ranges::count_if(before, [](char c) { return (c & 0xc0) != 0x80; });
  return "expression=" + Text + ": at position " + std::to_string(characters + 1) + ": " + problem;
}

void Expression::Refuse(std::size_t position, const std::string& problem) const {
  throw cont::ErrorUsage(Describe(position, problem));
}

Expression Parse(const std::string& text) {
  Expression expression{text};
  std::vector<Token> tokens = Scanner(expression).ReadAll();
  if (tokens.empty()) throw cont::ErrorUsage("an expression is needed, such as expression=2*x");
  mu::Parser parser;
  parser.EnableOptimizer(false);
  parser.ClearInfixOprt();
  parser.DefineInfixOprt("-", Negate);
  parser.DefineInfixOprt("+", Unchanged);
  parser.DefineInfixOprt("!", Deny);
  std::vector<double> slots(tokens.size());
  std::vector<int> starts;
  std::string standIns;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    starts.push_back(static_cast<int>(standIns.size()));
    const std::string name = std::string("t") += std::to_string(i);
    if (!tokens[i].Sign.empty()) {
      standIns += tokens[i].Sign + " ";
    } else if (tokens[i].Meaning.Is == Term::Kind::Call) {
      parser.DefineFunUserData(name, StandInFunction, &tokens[i].Meaning, false);
      standIns += name;
    } else {
      parser.DefineVar(name, &slots[i]);
      standIns += name + " ";
    }
  }
  try {
    parser.SetExpr(standIns);
    parser.Eval();
  } catch (const mu::ParserError& error) {
    Explain(error, expression, tokens, starts);
  }
  if (parser.GetNumResults() != 1)
    expression.Refuse(0, "it has several values; write a decimal point as \".\", and a vector as vec(1,2,3)");
  expression.Terms = ReadPostfix(parser.GetByteCode(), tokens, slots.data());
  return expression;
}

}  // namespace vizlet::derive
