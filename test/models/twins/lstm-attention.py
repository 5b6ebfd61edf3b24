import torch
import torch.nn.functional as F
from torch import nn


class AdditiveAttention(nn.Module):
    def __init__(self, hidden):
        super().__init__()
        self.query = nn.Linear(hidden, hidden)
        self.key = nn.Linear(2 * hidden, hidden, bias=False)
        self.score = nn.Linear(hidden, 1, bias=False)

    def forward(self, state, memory):
        matches = (self.key(memory) + self.query(state)[:, None]).tanh()
        return (self.score(matches).softmax(1) * memory).sum(1)


class ReaderWriter(nn.Module):
    def __init__(self, vocabulary, width, hidden):
        super().__init__()
        self.tokens = nn.Embedding(vocabulary, width)
        self.reader = nn.LSTM(width, hidden, bidirectional=True, batch_first=True)
        self.bridge = nn.Linear(2 * hidden, hidden)
        self.attention = AdditiveAttention(hidden)
        self.writer = nn.LSTMCell(width + 2 * hidden, hidden)
        self.head = nn.Linear(3 * hidden, vocabulary)

    def forward(self, source, target):
        memory, (last, _) = self.reader(self.tokens(source))
        hidden = self.bridge(last.transpose(0, 1).flatten(1)).tanh()
        cell, logits = torch.zeros_like(hidden), []
        for token in self.tokens(target).unbind(1):
            context = self.attention(hidden, memory)
            hidden, cell = self.writer(torch.cat([token, context], 1), (hidden, cell))
            logits.append(self.head(torch.cat([hidden, context], 1)))
        return torch.stack(logits, 1)

    def loss(self, source, target):
        return F.cross_entropy(self(source, target[:, :-1]).flatten(0, 1), target[:, 1:].flatten())


def build():
    return ReaderWriter(9, 11, 6)


def run(model):
    source, target = torch.randint(9, (3, 7)), torch.randint(9, (3, 5))
    return model(source, target), model.loss(source, target)
