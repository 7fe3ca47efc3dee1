-- | These programs make poor use of two cores.
module Cores where

import Control.Concurrent
import Control.Concurrent.STM
import Control.Exception
import Control.Monad
import Control.Parallel.Strategies
import Data.IORef
import Data.List
import Foreign.C.Types
import Kit

-- | Three traders share a pool of one solver. The mended pool has three.
solvers :: Mode -> IO ()
solvers mode = do
  pool <- newQSem (if mode == Mended then 3 else 1)
  let trader t = forM [1 .. 45] $ \i -> do
        order <- compute 500 (t * i)
        bracket_ (waitQSem pool) (signalQSem pool) (compute 6500 order)
  concurrently (map trader [1 .. 3]) >>= print . sum . concat

-- | The costly part is inside an atomic update, so each waits for the last. The mended run does it first.
tally :: Mode -> IO ()
tally mode = do
  best <- newIORef 0
  let offer i = case mode of
        Mended -> compute 22000 i >>= \r -> atomicModifyIORef' best (\b -> (max b r, ()))
        Original -> atomicModifyIORef' best (\b -> (b `seq` max b (simulate 22000 (i + min 0 b)), ()))
  _ <- concurrently [named ("searcher-" ++ show w) >> mapM_ offer [w, w + 3 .. 42] | w <- [1 .. 3]]
  readIORef best >>= print

forecast :: Int -> Maybe Int
forecast town = if town < 0 then Nothing else Just (simulate 14000 town)
{-# NOINLINE forecast #-}

-- | The sparks reach only the outer constructor, unless the run is mended.
weather :: Mode -> IO ()
weather mode = mapM_ print (parMap (if mode == Mended then rdeepseq else rseq) forecast [1 .. 64])

-- | Later sizes cost far more, and the range is cut in halves. The mended run deals them in turn.
sweep :: Mode -> IO ()
sweep mode = concurrently [named name >> mapM trial part | (name, part) <- parts] >>= print . sum . concat
  where
    trial n = compute (n * n * n `div` 26) n
    (one, two) = if mode == Mended then partition odd [1 .. 100] else splitAt 50 [1 .. 100]
    parts = [("sweep-a", one), ("sweep-b", two)]

-- | Each opening of the queens problem is a spark.
queens :: Mode -> IO ()
queens _ = print (sum (parMap rseq (count 11) [[b, a] | a <- [1 .. 7], b <- [1 .. 13], abs (a - b) > 1]))
  where
    count :: Int -> [Int] -> Int
    count 0 _ = 1
    count k qs = sum [count (k - 1) (q : qs) | q <- [1 .. 13], safe q 1 qs]
    safe _ _ [] = True
    safe q d (c : cs) = q /= c && abs (q - c) /= d && safe q (d + 1) cs

-- | Every pixel is a spark. The mended run sparks whole rows.
pixels :: Mode -> IO ()
pixels mode = print $ case mode of
    Original -> sum [sum (parMap rseq (shade y) [1 .. 2500]) | y <- [1, 5 .. 2000]]
    Mended -> sum (parMap rseq (\y -> sum (map (shade y) [1 .. 2500])) [1, 5 .. 2000])

shade :: Int -> Int -> Int
shade y x = go 0 0 0
  where
    go :: Int -> Double -> Double -> Int
    go n a b | a * a + b * b > 4 || n == 250 = n
             | otherwise = go (n + 1) (a * a - b * b + fromIntegral x / 900 - 2) (2 * a * b + fromIntegral y / 900 - 1.1)

-- | This finds the longest Collatz chain in a range, without allocating.
longest :: Int -> Int -> Int
longest lo hi = go lo 0
  where go n best | n > hi = best
                  | otherwise = go (n + 1) $! max best (chain n 0)
        chain :: Int -> Int -> Int
        chain 1 k = k
        chain n k = chain (if even n then n `quot` 2 else 3 * n + 1) $! k + 1
{-# NOINLINE longest #-}

-- | A search runs beside a thread that writes pages. The mended search takes small ranges and yields.
collatz :: Mode -> IO ()
collatz mode = do
  done <- newEmptyMVar
  let size = if mode == Mended then 500 else 150000
  _ <- forkOn 1 $ do
    named "chain-search"
    forM [1, 1 + size .. 1500000] (\lo -> evaluate (longest lo (lo + size - 1)) <* yield) >>= putMVar done . maximum
  _ <- forkOn 0 $ do
    named "pages"
    forM [1 .. 3000] (\p -> compute 100 p >>= \r -> evaluate (length (concatMap show [r .. r + 700]))) >>= putMVar done . sum
  replicateM_ 2 (takeMVar done >>= print)

-- | Sixteen workers take documents from a channel and count their distinct words.
wordCount :: Mode -> IO ()
wordCount _ = do
  docs <- newChan
  writeList2Chan docs (map Just [1 .. 96] ++ replicate 16 Nothing)
  let page d p = length (nub (words (unwords [show (scatter (d * p + i) `mod` 30) | i <- [1 .. 200]]))) + simulate 25 p
      loop n = readChan docs >>= maybe (return n) (\d -> loop $! n + sum (map (page d) [1 .. 100]))
  concurrently (replicate 16 (loop 0)) >>= print . sum

foreign import ccall safe "fetch_rows" fetchRows :: CInt -> CInt -> IO CInt

-- | Each row is a round trip through a C driver. The mended run fetches fifty at a time.
invoices :: Mode -> IO ()
invoices mode = do
  let batch = if mode == Mended then 50 else 1
  sums <- forM [0, batch .. 399] $ \from -> do
    r <- fetchRows from batch
    compute (800 * fromIntegral batch) (fromIntegral r)
  print (sum sums)
